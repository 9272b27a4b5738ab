; bytes: out=n a=n+2 b=0
; A three-tap stencil that widens to 16 bits and narrows again.
source_filename = "align/blur3_u8.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %55

6:
  %7 = load i8, ptr %1, align 1, !tbaa !6
  %8 = icmp ult i32 %3, 256
  br i1 %8, label %52, label %9

9:
  %10 = and i32 %3, 2147483392
  %11 = insertelement <128 x i8> poison, i8 %7, i64 127
  br label %12

12:
  %13 = phi i32 [ 0, %9 ], [ %47, %12 ]
  %14 = phi <128 x i8> [ %11, %9 ], [ %20, %12 ]
  %15 = getelementptr inbounds nuw i8, ptr %1, i32 %13
  %16 = getelementptr inbounds nuw i8, ptr %1, i32 %13
  %17 = getelementptr inbounds nuw i8, ptr %16, i32 1
  %18 = getelementptr inbounds nuw i8, ptr %16, i32 129
  %19 = load <128 x i8>, ptr %17, align 1, !tbaa !6
  %20 = load <128 x i8>, ptr %18, align 1, !tbaa !6
  %21 = shufflevector <128 x i8> %14, <128 x i8> %19, <128 x i32> <i32 127, i32 128, i32 129, i32 130, i32 131, i32 132, i32 133, i32 134, i32 135, i32 136, i32 137, i32 138, i32 139, i32 140, i32 141, i32 142, i32 143, i32 144, i32 145, i32 146, i32 147, i32 148, i32 149, i32 150, i32 151, i32 152, i32 153, i32 154, i32 155, i32 156, i32 157, i32 158, i32 159, i32 160, i32 161, i32 162, i32 163, i32 164, i32 165, i32 166, i32 167, i32 168, i32 169, i32 170, i32 171, i32 172, i32 173, i32 174, i32 175, i32 176, i32 177, i32 178, i32 179, i32 180, i32 181, i32 182, i32 183, i32 184, i32 185, i32 186, i32 187, i32 188, i32 189, i32 190, i32 191, i32 192, i32 193, i32 194, i32 195, i32 196, i32 197, i32 198, i32 199, i32 200, i32 201, i32 202, i32 203, i32 204, i32 205, i32 206, i32 207, i32 208, i32 209, i32 210, i32 211, i32 212, i32 213, i32 214, i32 215, i32 216, i32 217, i32 218, i32 219, i32 220, i32 221, i32 222, i32 223, i32 224, i32 225, i32 226, i32 227, i32 228, i32 229, i32 230, i32 231, i32 232, i32 233, i32 234, i32 235, i32 236, i32 237, i32 238, i32 239, i32 240, i32 241, i32 242, i32 243, i32 244, i32 245, i32 246, i32 247, i32 248, i32 249, i32 250, i32 251, i32 252, i32 253, i32 254>
  %22 = shufflevector <128 x i8> %19, <128 x i8> %20, <128 x i32> <i32 127, i32 128, i32 129, i32 130, i32 131, i32 132, i32 133, i32 134, i32 135, i32 136, i32 137, i32 138, i32 139, i32 140, i32 141, i32 142, i32 143, i32 144, i32 145, i32 146, i32 147, i32 148, i32 149, i32 150, i32 151, i32 152, i32 153, i32 154, i32 155, i32 156, i32 157, i32 158, i32 159, i32 160, i32 161, i32 162, i32 163, i32 164, i32 165, i32 166, i32 167, i32 168, i32 169, i32 170, i32 171, i32 172, i32 173, i32 174, i32 175, i32 176, i32 177, i32 178, i32 179, i32 180, i32 181, i32 182, i32 183, i32 184, i32 185, i32 186, i32 187, i32 188, i32 189, i32 190, i32 191, i32 192, i32 193, i32 194, i32 195, i32 196, i32 197, i32 198, i32 199, i32 200, i32 201, i32 202, i32 203, i32 204, i32 205, i32 206, i32 207, i32 208, i32 209, i32 210, i32 211, i32 212, i32 213, i32 214, i32 215, i32 216, i32 217, i32 218, i32 219, i32 220, i32 221, i32 222, i32 223, i32 224, i32 225, i32 226, i32 227, i32 228, i32 229, i32 230, i32 231, i32 232, i32 233, i32 234, i32 235, i32 236, i32 237, i32 238, i32 239, i32 240, i32 241, i32 242, i32 243, i32 244, i32 245, i32 246, i32 247, i32 248, i32 249, i32 250, i32 251, i32 252, i32 253, i32 254>
  %23 = zext <128 x i8> %21 to <128 x i16>
  %24 = zext <128 x i8> %22 to <128 x i16>
  %25 = zext <128 x i8> %19 to <128 x i16>
  %26 = zext <128 x i8> %20 to <128 x i16>
  %27 = shl nuw nsw <128 x i16> %25, splat (i16 1)
  %28 = shl nuw nsw <128 x i16> %26, splat (i16 1)
  %29 = getelementptr inbounds nuw i8, ptr %15, i32 2
  %30 = getelementptr inbounds nuw i8, ptr %15, i32 130
  %31 = load <128 x i8>, ptr %29, align 1, !tbaa !6
  %32 = load <128 x i8>, ptr %30, align 1, !tbaa !6
  %33 = zext <128 x i8> %31 to <128 x i16>
  %34 = zext <128 x i8> %32 to <128 x i16>
  %35 = add nuw nsw <128 x i16> %23, splat (i16 2)
  %36 = add nuw nsw <128 x i16> %24, splat (i16 2)
  %37 = add nuw nsw <128 x i16> %35, %27
  %38 = add nuw nsw <128 x i16> %36, %28
  %39 = add nuw nsw <128 x i16> %37, %33
  %40 = add nuw nsw <128 x i16> %38, %34
  %41 = lshr <128 x i16> %39, splat (i16 2)
  %42 = lshr <128 x i16> %40, splat (i16 2)
  %43 = trunc nuw <128 x i16> %41 to <128 x i8>
  %44 = trunc nuw <128 x i16> %42 to <128 x i8>
  %45 = getelementptr inbounds nuw i8, ptr %0, i32 %13
  %46 = getelementptr inbounds nuw i8, ptr %45, i32 128
  store <128 x i8> %43, ptr %45, align 1, !tbaa !6
  store <128 x i8> %44, ptr %46, align 1, !tbaa !6
  %47 = add nuw i32 %13, 256
  %48 = icmp eq i32 %47, %10
  br i1 %48, label %49, label %12, !llvm.loop !7

49:
  %50 = extractelement <128 x i8> %20, i64 127
  %51 = icmp eq i32 %3, %10
  br i1 %51, label %55, label %52

52:
  %53 = phi i8 [ %7, %6 ], [ %50, %49 ]
  %54 = phi i32 [ 0, %6 ], [ %10, %49 ]
  br label %56

55:
  ret void

56:
  %57 = phi i8 [ %63, %56 ], [ %53, %52 ]
  %58 = phi i32 [ %61, %56 ], [ %54, %52 ]
  %59 = getelementptr inbounds nuw i8, ptr %1, i32 %58
  %60 = zext i8 %57 to i16
  %61 = add nuw nsw i32 %58, 1
  %62 = getelementptr inbounds nuw i8, ptr %1, i32 %61
  %63 = load i8, ptr %62, align 1, !tbaa !6
  %64 = zext i8 %63 to i16
  %65 = shl nuw nsw i16 %64, 1
  %66 = getelementptr inbounds nuw i8, ptr %59, i32 2
  %67 = load i8, ptr %66, align 1, !tbaa !6
  %68 = zext i8 %67 to i16
  %69 = add nuw nsw i16 %60, 2
  %70 = add nuw nsw i16 %69, %65
  %71 = add nuw nsw i16 %70, %68
  %72 = lshr i16 %71, 2
  %73 = trunc nuw i16 %72 to i8
  %74 = getelementptr inbounds nuw i8, ptr %0, i32 %58
  store i8 %73, ptr %74, align 1, !tbaa !6
  %75 = icmp eq i32 %61, %3
  br i1 %75, label %55, label %56, !llvm.loop !11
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
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = distinct !{!11, !8, !10, !9}
