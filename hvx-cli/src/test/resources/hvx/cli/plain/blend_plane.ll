; bytes: out=n a=n b=n
; Blends plane a into out by the alpha plane b, dividing by 255 with rounding; no restrict.
source_filename = "plain/blend_plane.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp sgt i32 %3, 0
  br i1 %6, label %7, label %105

7:
  %8 = icmp ult i32 %3, 16
  br i1 %8, label %75, label %9

9:
  %10 = getelementptr i8, ptr %0, i32 %3
  %11 = getelementptr i8, ptr %1, i32 %3
  %12 = getelementptr i8, ptr %2, i32 %3
  %13 = icmp ult ptr %0, %11
  %14 = icmp ult ptr %1, %10
  %15 = and i1 %13, %14
  %16 = icmp ult ptr %0, %12
  %17 = icmp ult ptr %2, %10
  %18 = and i1 %16, %17
  %19 = or i1 %15, %18
  br i1 %19, label %75, label %20

20:
  %21 = icmp ult i32 %3, 128
  br i1 %21, label %50, label %22

22:
  %23 = and i32 %3, 112
  %24 = and i32 %3, 2147483520
  br label %25

25:
  %26 = phi i32 [ 0, %22 ], [ %44, %25 ]
  %27 = getelementptr inbounds nuw i8, ptr %1, i32 %26
  %28 = load <128 x i8>, ptr %27, align 1, !tbaa !6, !alias.scope !7
  %29 = zext <128 x i8> %28 to <128 x i32>
  %30 = getelementptr inbounds nuw i8, ptr %2, i32 %26
  %31 = load <128 x i8>, ptr %30, align 1, !tbaa !6, !alias.scope !10
  %32 = zext <128 x i8> %31 to <128 x i32>
  %33 = mul nuw nsw <128 x i32> %32, %29
  %34 = getelementptr inbounds nuw i8, ptr %0, i32 %26
  %35 = load <128 x i8>, ptr %34, align 1, !tbaa !6, !alias.scope !12, !noalias !14
  %36 = zext <128 x i8> %35 to <128 x i32>
  %37 = xor <128 x i8> %31, splat (i8 -1)
  %38 = zext <128 x i8> %37 to <128 x i32>
  %39 = mul nuw nsw <128 x i32> %38, %36
  %40 = add nuw nsw <128 x i32> %33, splat (i32 127)
  %41 = add nuw nsw <128 x i32> %40, %39
  %42 = udiv <128 x i32> %41, splat (i32 255)
  %43 = trunc <128 x i32> %42 to <128 x i8>
  store <128 x i8> %43, ptr %34, align 1, !tbaa !6, !alias.scope !12, !noalias !14
  %44 = add nuw i32 %26, 128
  %45 = icmp eq i32 %44, %24
  br i1 %45, label %46, label %25, !llvm.loop !15

46:
  %47 = icmp eq i32 %3, %24
  br i1 %47, label %105, label %48

48:
  %49 = icmp eq i32 %23, 0
  br i1 %49, label %75, label %50, !prof !19

50:
  %51 = phi i32 [ %24, %48 ], [ 0, %20 ]
  %52 = and i32 %3, 2147483632
  br label %53

53:
  %54 = phi i32 [ %51, %50 ], [ %71, %53 ]
  %55 = getelementptr inbounds nuw i8, ptr %1, i32 %54
  %56 = load <16 x i8>, ptr %55, align 1, !tbaa !6, !alias.scope !7
  %57 = zext <16 x i8> %56 to <16 x i32>
  %58 = getelementptr inbounds nuw i8, ptr %2, i32 %54
  %59 = load <16 x i8>, ptr %58, align 1, !tbaa !6, !alias.scope !10
  %60 = zext <16 x i8> %59 to <16 x i32>
  %61 = mul nuw nsw <16 x i32> %60, %57
  %62 = getelementptr inbounds nuw i8, ptr %0, i32 %54
  %63 = load <16 x i8>, ptr %62, align 1, !tbaa !6, !alias.scope !12, !noalias !14
  %64 = zext <16 x i8> %63 to <16 x i32>
  %65 = xor <16 x i32> %60, splat (i32 255)
  %66 = mul nuw nsw <16 x i32> %65, %64
  %67 = add nuw nsw <16 x i32> %61, splat (i32 127)
  %68 = add nuw nsw <16 x i32> %67, %66
  %69 = udiv <16 x i32> %68, splat (i32 255)
  %70 = trunc <16 x i32> %69 to <16 x i8>
  store <16 x i8> %70, ptr %62, align 1, !tbaa !6, !alias.scope !12, !noalias !14
  %71 = add nuw i32 %54, 16
  %72 = icmp eq i32 %71, %52
  br i1 %72, label %73, label %53, !llvm.loop !20

73:
  %74 = icmp eq i32 %3, %52
  br i1 %74, label %105, label %75

75:
  %76 = phi i32 [ 0, %7 ], [ 0, %9 ], [ %24, %48 ], [ %52, %73 ]
  %77 = and i32 %3, 3
  %78 = icmp eq i32 %77, 0
  br i1 %78, label %101, label %79

79:
  %80 = phi i32 [ %98, %79 ], [ %76, %75 ]
  %81 = phi i32 [ %99, %79 ], [ 0, %75 ]
  %82 = getelementptr inbounds nuw i8, ptr %1, i32 %80
  %83 = load i8, ptr %82, align 1, !tbaa !6
  %84 = zext i8 %83 to i32
  %85 = getelementptr inbounds nuw i8, ptr %2, i32 %80
  %86 = load i8, ptr %85, align 1, !tbaa !6
  %87 = zext i8 %86 to i32
  %88 = mul nuw nsw i32 %87, %84
  %89 = getelementptr inbounds nuw i8, ptr %0, i32 %80
  %90 = load i8, ptr %89, align 1, !tbaa !6
  %91 = zext i8 %90 to i32
  %92 = xor i32 %87, 255
  %93 = mul nuw nsw i32 %92, %91
  %94 = add nuw nsw i32 %88, 127
  %95 = add nuw nsw i32 %94, %93
  %96 = udiv i32 %95, 255
  %97 = trunc i32 %96 to i8
  store i8 %97, ptr %89, align 1, !tbaa !6
  %98 = add nuw nsw i32 %80, 1
  %99 = add i32 %81, 1
  %100 = icmp eq i32 %99, %77
  br i1 %100, label %101, label %79, !llvm.loop !21

101:
  %102 = phi i32 [ %76, %75 ], [ %98, %79 ]
  %103 = sub nsw i32 %76, %3
  %104 = icmp ugt i32 %103, -4
  br i1 %104, label %105, label %106

105:
  ret void

106:
  %107 = phi i32 [ %175, %106 ], [ %102, %101 ]
  %108 = getelementptr inbounds nuw i8, ptr %1, i32 %107
  %109 = load i8, ptr %108, align 1, !tbaa !6
  %110 = zext i8 %109 to i32
  %111 = getelementptr inbounds nuw i8, ptr %2, i32 %107
  %112 = load i8, ptr %111, align 1, !tbaa !6
  %113 = zext i8 %112 to i32
  %114 = mul nuw nsw i32 %113, %110
  %115 = getelementptr inbounds nuw i8, ptr %0, i32 %107
  %116 = load i8, ptr %115, align 1, !tbaa !6
  %117 = zext i8 %116 to i32
  %118 = xor i32 %113, 255
  %119 = mul nuw nsw i32 %118, %117
  %120 = add nuw nsw i32 %114, 127
  %121 = add nuw nsw i32 %120, %119
  %122 = udiv i32 %121, 255
  %123 = trunc i32 %122 to i8
  store i8 %123, ptr %115, align 1, !tbaa !6
  %124 = add nuw nsw i32 %107, 1
  %125 = getelementptr inbounds nuw i8, ptr %1, i32 %124
  %126 = load i8, ptr %125, align 1, !tbaa !6
  %127 = zext i8 %126 to i32
  %128 = getelementptr inbounds nuw i8, ptr %2, i32 %124
  %129 = load i8, ptr %128, align 1, !tbaa !6
  %130 = zext i8 %129 to i32
  %131 = mul nuw nsw i32 %130, %127
  %132 = getelementptr inbounds nuw i8, ptr %0, i32 %124
  %133 = load i8, ptr %132, align 1, !tbaa !6
  %134 = zext i8 %133 to i32
  %135 = xor i32 %130, 255
  %136 = mul nuw nsw i32 %135, %134
  %137 = add nuw nsw i32 %131, 127
  %138 = add nuw nsw i32 %137, %136
  %139 = udiv i32 %138, 255
  %140 = trunc i32 %139 to i8
  store i8 %140, ptr %132, align 1, !tbaa !6
  %141 = add nuw nsw i32 %107, 2
  %142 = getelementptr inbounds nuw i8, ptr %1, i32 %141
  %143 = load i8, ptr %142, align 1, !tbaa !6
  %144 = zext i8 %143 to i32
  %145 = getelementptr inbounds nuw i8, ptr %2, i32 %141
  %146 = load i8, ptr %145, align 1, !tbaa !6
  %147 = zext i8 %146 to i32
  %148 = mul nuw nsw i32 %147, %144
  %149 = getelementptr inbounds nuw i8, ptr %0, i32 %141
  %150 = load i8, ptr %149, align 1, !tbaa !6
  %151 = zext i8 %150 to i32
  %152 = xor i32 %147, 255
  %153 = mul nuw nsw i32 %152, %151
  %154 = add nuw nsw i32 %148, 127
  %155 = add nuw nsw i32 %154, %153
  %156 = udiv i32 %155, 255
  %157 = trunc i32 %156 to i8
  store i8 %157, ptr %149, align 1, !tbaa !6
  %158 = add nuw nsw i32 %107, 3
  %159 = getelementptr inbounds nuw i8, ptr %1, i32 %158
  %160 = load i8, ptr %159, align 1, !tbaa !6
  %161 = zext i8 %160 to i32
  %162 = getelementptr inbounds nuw i8, ptr %2, i32 %158
  %163 = load i8, ptr %162, align 1, !tbaa !6
  %164 = zext i8 %163 to i32
  %165 = mul nuw nsw i32 %164, %161
  %166 = getelementptr inbounds nuw i8, ptr %0, i32 %158
  %167 = load i8, ptr %166, align 1, !tbaa !6
  %168 = zext i8 %167 to i32
  %169 = xor i32 %164, 255
  %170 = mul nuw nsw i32 %169, %168
  %171 = add nuw nsw i32 %165, 127
  %172 = add nuw nsw i32 %171, %170
  %173 = udiv i32 %172, 255
  %174 = trunc i32 %173 to i8
  store i8 %174, ptr %166, align 1, !tbaa !6
  %175 = add nuw nsw i32 %107, 4
  %176 = icmp eq i32 %175, %3
  br i1 %176, label %105, label %106, !llvm.loop !23
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = !{!8}
!8 = distinct !{!8, !9}
!9 = distinct !{!9, !"LVerDomain"}
!10 = !{!11}
!11 = distinct !{!11, !9}
!12 = !{!13}
!13 = distinct !{!13, !9}
!14 = !{!8, !11}
!15 = distinct !{!15, !16, !17, !18}
!16 = !{!"llvm.loop.mustprogress"}
!17 = !{!"llvm.loop.isvectorized", i32 1}
!18 = !{!"llvm.loop.unroll.runtime.disable"}
!19 = !{!"branch_weights", i32 16, i32 112}
!20 = distinct !{!20, !16, !17, !18}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.unroll.disable"}
!23 = distinct !{!23, !16, !17}
